// Each page has a tool of its own that navigates, and so has the layout. With `?data` the router is a data router.
import { lazy, Suspense } from 'react';
import { createRoot } from 'react-dom/client';
import { BrowserRouter, createBrowserRouter, Navigate, Outlet, RouterProvider, useNavigate, useRoutes } from 'react-router';
import { useTool } from 'webmcp-wasm/react';
import * as z from 'zod';

const isDataRouter = location.search.includes('data');
const fetched = (value) => new Promise((resolve) => setTimeout(resolve, 50, value));

function useGo(name) {
  const navigate = useNavigate();
  useTool({
    name,
    description: 'Open a page.',
    inputSchema: z.object({ to: z.string(), waits: z.boolean().optional() }),
    execute: ({ to, waits }) => (waits ? navigate(to) : void navigate(to)),
  });
}

/** Slow enough for React to render it in slices. */
function Row() {
  for (const end = performance.now() + 3; performance.now() < end; );
}

function Page({ name }) {
  useGo(`leave_${name}`);
  return Array.from({ length: 30 }, (_, index) => <Row key={index} />);
}

function Layout() {
  useGo('go');
  return <Suspense><Outlet /></Suspense>;
}

const page = (name) => <Page key={name} name={name} />;
const [Lazy, Later] = ['lazy', 'later'].map((name) => lazy(() => fetched({ default: () => page(name) })));
const children = [
  { path: '*', element: page('home') },
  { path: 'cart', element: page('cart') },
  { path: 'lazy', element: <Lazy /> },
  { path: 'moved', element: <Navigate to="/new" /> },
  { path: 'postponed', element: <Navigate to="/later" /> },
  { path: 'later', element: <Later /> },
  { path: 'new', element: page('new') },
  { path: 'loaded', element: page('loaded'), loader: () => fetched(null) },
];
const routes = [{ element: <Layout />, children }];
const Routes = () => useRoutes(routes);

createRoot(document.getElementById('root')).render(isDataRouter ? <RouterProvider router={createBrowserRouter(routes)} /> : <BrowserRouter><Routes /></BrowserRouter>);
