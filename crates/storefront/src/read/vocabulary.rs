//! The part of schema.org that is read, in any letter case and under any prefix.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    AggregateRating,
    Availability,
    BestRating,
    Brand,
    Category,
    Color,
    Condition,
    Currency,
    Description,
    GroupId,
    Gtin,
    HasVariant,
    HighPrice,
    Id,
    Image,
    IsVariantOf,
    Item,
    ItemOffered,
    ItemReviewed,
    ListElement,
    LowPrice,
    MainEntity,
    Material,
    MemberTier,
    Mpn,
    Name,
    Offers,
    Position,
    Price,
    PriceSpecification,
    PriceType,
    ProductId,
    RatingCount,
    RatingValue,
    ReferenceQuantity,
    Related,
    Size,
    Sku,
    Target,
    Type,
    Url,
    UrlTemplate,
}

impl Key {
    pub fn of(written: &str) -> Option<Self> {
        Some(match term(written, &mut [0; LONGEST]) {
            b"name" => Self::Name,
            b"@type" | b"type" => Self::Type,
            b"price" => Self::Price,
            b"pricecurrency" => Self::Currency,
            b"offers" => Self::Offers,
            b"url" | b"contenturl" => Self::Url,
            b"image" => Self::Image,
            b"sku" => Self::Sku,
            b"availability" => Self::Availability,
            b"brand" => Self::Brand,
            b"description" => Self::Description,
            b"@id" => Self::Id,
            b"aggregaterating" => Self::AggregateRating,
            b"ratingvalue" => Self::RatingValue,
            b"reviewcount" | b"ratingcount" => Self::RatingCount,
            b"bestrating" => Self::BestRating,
            b"itemlistelement" => Self::ListElement,
            b"item" => Self::Item,
            b"position" => Self::Position,
            b"category" => Self::Category,
            b"color" => Self::Color,
            b"size" => Self::Size,
            b"material" => Self::Material,
            b"itemcondition" => Self::Condition,
            b"gtin" | b"gtin8" | b"gtin12" | b"gtin13" | b"gtin14" | b"isbn" => Self::Gtin,
            b"mpn" => Self::Mpn,
            b"productid" | b"productgroupid" => Self::ProductId,
            b"inproductgroupwithid" => Self::GroupId,
            b"hasvariant" => Self::HasVariant,
            b"isvariantof" => Self::IsVariantOf,
            b"lowprice" | b"minprice" => Self::LowPrice,
            b"highprice" | b"maxprice" => Self::HighPrice,
            b"pricespecification" => Self::PriceSpecification,
            b"pricetype" => Self::PriceType,
            b"referencequantity" => Self::ReferenceQuantity,
            b"validformembertier" => Self::MemberTier,
            b"itemoffered" => Self::ItemOffered,
            b"itemreviewed" => Self::ItemReviewed,
            b"mainentity" => Self::MainEntity,
            b"isrelatedto" | b"issimilarto" | b"isaccessoryorsparepartfor" | b"isconsumablefor" => Self::Related,
            b"target" => Self::Target,
            b"urltemplate" => Self::UrlTemplate,
            _ => return None,
        })
    }

    /// Whether an element gives its address rather than its text: `<a itemprop="name url">` gives both.
    pub fn is_link(self) -> bool {
        matches!(
            self,
            Self::Url
                | Self::Image
                | Self::Item
                | Self::Availability
                | Self::Condition
                | Self::PriceType
                | Self::Target
        )
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Product,
    ItemList,
    BreadcrumbList,
    ListItem,
    SearchAction,
    /// A price specification that is not the product's price.
    Charge,
    Other,
    Untyped,
}

impl Kind {
    /// Of several types, the first that is known counts.
    pub fn add(&mut self, written: &str) {
        for written in written.split_ascii_whitespace() {
            if matches!(self, Self::Other | Self::Untyped) {
                *self = Self::of(written);
            }
        }
    }

    fn of(written: &str) -> Self {
        match term(written, &mut [0; LONGEST]) {
            b"product" | b"productgroup" | b"productmodel" | b"individualproduct" | b"someproducts"
            | b"productcollection" | b"vehicle" | b"car" => Self::Product,
            b"itemlist" | b"offercatalog" => Self::ItemList,
            b"breadcrumblist" => Self::BreadcrumbList,
            b"listitem" => Self::ListItem,
            b"searchaction" => Self::SearchAction,
            b"deliverychargespecification" | b"paymentchargespecification" => Self::Charge,
            _ => Self::Other,
        }
    }
}

const AVAILABILITIES: &str = "InStock OutOfStock PreOrder BackOrder SoldOut Discontinued LimitedAvailability \
    InStoreOnly OnlineOnly PreSale MadeToOrder Reserved";
const CONDITIONS: &str = "NewCondition UsedCondition RefurbishedCondition DamagedCondition";

/// schema.org's name for it, or else the text as it is.
pub fn availability(written: &str) -> &str {
    member(AVAILABILITIES, written).unwrap_or(written)
}

pub fn condition(written: &str) -> &str {
    member(CONDITIONS, written).and_then(|name| name.strip_suffix("Condition")).unwrap_or(written)
}

pub fn is_in_stock(availability: &str) -> bool {
    matches!(availability, "InStock" | "LimitedAvailability" | "OnlineOnly")
}

pub fn is_sale_price(price_type: &str) -> bool {
    member("SalePrice", price_type).is_some()
}

pub fn is_list_price(price_type: &str) -> bool {
    member("ListPrice StrikethroughPrice RegularPrice MSRP SRP", price_type).is_some()
}

fn member(names: &'static str, written: &str) -> Option<&'static str> {
    let buffer = &mut [0; LONGEST];
    let term = term(written, buffer);
    names.split(' ').find(|name| name.as_bytes().eq_ignore_ascii_case(term))
}

const LONGEST: usize = 32;

/// The last segment of a name or URL, in lower case and without spaces. Empty if it is too long to be known.
fn term<'a>(written: &str, buffer: &'a mut [u8; LONGEST]) -> &'a [u8] {
    let (bytes, mut start) = (written.as_bytes(), LONGEST);
    let mut at = bytes.len();
    while at > 0 {
        at -= 1;
        match bytes[at] {
            b'/' | b':' | b'#' if start < LONGEST => break,
            b'/' | b'_' | b'-' | ..=b' ' => {}
            _ if start == 0 => return &[],
            byte => {
                start -= 1;
                buffer[start] = byte.to_ascii_lowercase();
            }
        }
    }
    &buffer[start..]
}
